// A module of LLVM IR as a list of statements, for passes to read and edit. A pass always reads the module as it came:
// edits take effect at the end. New values get names, so none of the numbered ones has to change.
#pragma once
#include "gpu/compiler/ir_tokens.h"
#include <jansson.h>

// statement = [result "="] operation operands attachments
typedef struct IrStatement {
    Span whole;
    Span result;
    Span operation;                     // "load", "call", "define", "type", a global's first word, ...
    Span operands;                      // with the operation's flags
    Span attachments;                   // ", !dbg !7, !nosanitize !3"
    const struct IrStatement *function; // the "define" that this is, or lies in; otherwise NULL
} IrStatement;

typedef struct {
    const char *text;
    IrStatement *statements; // one more, with no function, follows the last
    size_t count;
    bool has_typed_pointers; // as in LLVM 14; later releases have only `ptr`
    json_t *definitions;
    Edits edits;
    Text helpers; // declarations and functions to append
    Strings helper_names;
    int new_values;
} IrModule;

// `text` must outlive the module.
IrModule ir_read(const char *text);
// Appends the edited module, and frees it.
void ir_finish(IrModule *module, Text *edited);

// Returns the statement that defines a value as `function` sees it, or with no function a type, a global or metadata.
// Returns NULL for a parameter or a constant.
const IrStatement *ir_definition(const IrModule *module, const IrStatement *function, Span name);
// These two take a call, a "define" or a "declare". The name is empty if the call is through a pointer.
Span ir_callee(const IrStatement *statement);
Span ir_arguments(const IrStatement *statement);
// Returns ", !dbg !7", or an empty span, to end a new instruction with.
Span ir_location(const IrStatement *statement);
Span ir_before(const IrStatement *statement); // empty spans to insert at
Span ir_behind(const IrStatement *statement);

// Returns true the first time that it is given a name. The caller then adds that to module->helpers.
bool ir_needs_helper(IrModule *module, const char *name);
// The caller frees this.
char *ir_pointer_to(const IrModule *module, const char *type);

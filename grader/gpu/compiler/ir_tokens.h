// The tokenizer of LLVM's textual IR. It knows how names, strings, brackets and types are written, which no release
// has changed, and nothing of what they mean. Each ir_take function removes what it returns from the front of `rest`.
//   token = WORD | NAME | STRING | MARK            a name starts with % @ ! # or $, and may be quoted
//   term  = token | a bracket with all up to its partner
//   item  = the terms up to a comma
#pragma once
#include "gpu/compiler/edits.h"

Span ir_take_token(Span *rest);
Span ir_take(Span *rest);      // a term
Span ir_take_item(Span *rest); // drops the comma
Span ir_take_type(Span *rest);
// Takes the next term only if it is `word`.
bool ir_skip(Span *rest, const char *word);

bool ir_is_empty(Span span);
bool ir_is(Span span, const char *word);
bool ir_same(Span first, Span second);
bool ir_starts(Span token, const char *prefix);
// Returns what lies between a term's brackets.
Span ir_inside(Span term);
Span ir_last(Span terms);
// Returns the term that is `word`, or the one after it, or else an empty span.
Span ir_find(Span terms, const char *word);
Span ir_after(Span terms, const char *word);
bool ir_has(Span terms, const char *word);
// Returns 0 unless the token is a number.
long ir_number(Span token);

// The tokenizer of LLVM's textual IR. It knows how names, strings, brackets and types are written, which no release
// has changed, and nothing of what they mean. Each ir_take function removes what it returns from the front of `rest`.
//   token = WORD | NAME | STRING | MARK            a name starts with % @ ! # or $, and may be quoted
//   term  = token | a bracket with all up to its partner
//   item  = the terms up to a comma
#pragma once
#include "gpu/compiler/edits.h"

Slice ir_take_token(Slice *rest);
Slice ir_take(Slice *rest);      // a term
Slice ir_take_item(Slice *rest); // drops the comma
Slice ir_take_type(Slice *rest);
// Takes the next term only if it is `word`.
bool ir_skip(Slice *rest, const char *word);

bool ir_is_empty(Slice slice);
bool ir_is(Slice slice, const char *word);
bool ir_same(Slice first, Slice second);
bool ir_starts(Slice token, const char *prefix);
// Returns what lies between a term's brackets.
Slice ir_inside(Slice term);
Slice ir_last(Slice terms);
// Returns the term that is `word`, or the one after it, or else an empty slice.
Slice ir_find(Slice terms, const char *word);
Slice ir_after(Slice terms, const char *word);
bool ir_has(Slice terms, const char *word);
// Returns 0 unless the token is a number.
long ir_number(Slice token);

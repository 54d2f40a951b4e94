// Answers one request: does what all calls have in common, hands it to its handler, and logs it.
#pragma once
#include "gpu/server/process.h"

// Does the errands that the request needs, and returns the last reply.
Reply process_answer(Process *process, const Request *request);

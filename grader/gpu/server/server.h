// The virtual GPU's side of the CUDA runtime: it answers the calls of every process, one at a time.
#pragma once
#include "gpu/vgpu.h"

typedef struct Server Server;

// Plants the arrays and sets their addresses. The set-up and the report must outlive the server.
Server *server_create(const VgpuSetup *setup, VgpuReport *report);
// Lets processes in through `door` and answers them, until `control` becomes readable.
void server_serve(Server *server, int door, int control);
// Completes the report.
void server_finish(Server *server);
void server_destroy(Server *server);

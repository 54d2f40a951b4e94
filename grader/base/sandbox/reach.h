// What one command may reach, and how to say that to bubblewrap and to Landlock.
#pragma once
#include "base/sandbox/sandbox.h"

// Whether `path` is `folder` or lies in it, by their text.
bool path_within(const char *path, const char *folder);
// The folders and files that compilers and programs need on this machine.
Strings system_paths(void);
// Adds the arguments of bwrap that build the command's view of the files.
void reach_by_mounts(const Command *command, Strings *argv);
// Adds the arguments of warpbook-confine that list all the command may open.
void reach_by_rules(const Command *command, Strings *argv);
// Gives the sandbox's user the command's files in the yard. On failure errno says why.
bool reach_by_permissions(const Command *command);

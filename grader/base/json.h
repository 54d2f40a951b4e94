// What the project adds to Jansson.
#pragma once
#include <jansson.h>
#include <stdbool.h>

// A JSON string of text that may not be valid UTF-8.
json_t *json_printable(const char *text);
// Returns the string under `key`, or `otherwise` if there is none.
const char *json_text(const json_t *object, const char *key, const char *otherwise);
// Reads a file that a person may have saved, with or without a byte-order mark. Returns NULL and fills `error` if not.
json_t *json_read(const char *path, json_error_t *error);
// Replaces the file atomically. On failure errno says why.
bool json_write(const char *path, const json_t *value);

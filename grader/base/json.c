#include "base/json.h"
#include "base/files.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_JSON_BYTES = 64 << 20 };

json_t *json_printable(const char *text) {
    OWNED char *safe = printable(text, strlen(text));
    return json_string(safe);
}

const char *json_text(const json_t *object, const char *key, const char *otherwise) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : otherwise;
}

json_t *json_read(const char *path, json_error_t *error) {
    Text contents = {0};
    json_t *value = NULL;
    *error = (json_error_t){0};
    if (file_read(path, MAX_JSON_BYTES, &contents)) {
        size_t mark = starts_with(contents.data, "\ufeff") ? strlen("\ufeff") : 0;
        value = json_loadb(contents.data + mark, contents.length - mark, JSON_REJECT_DUPLICATES, error);
    } else {
        snprintf(error->text, sizeof error->text, "%s", strerror(errno));
    }
    text_free(&contents);
    return value;
}

bool json_write(const char *path, const json_t *value) {
    const size_t flags = JSON_INDENT(1) | JSON_REAL_PRECISION(12);
    struct stat info;
    // Renaming over /dev/stdout, or any other link or device, would replace it rather than write to it.
    if (lstat(path, &info) == 0 && !S_ISREG(info.st_mode)) return json_dump_file(value, path, flags) == 0;
    OWNED char *dumped = json_dumps(value, flags);
    OWNED char *text = format("%s\n", dumped);
    return file_write(path, text, strlen(text));
}

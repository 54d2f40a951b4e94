// Loads a table's text, and tells apart the files that only share its name.
#include "base/files.h"
#include "base/memory.h"
#include "course/programs/transpose/table.h"
#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_GIBIBYTES = 4 };

const char *shown(const char *path) { return printable(path, strlen(path)); }

static _Noreturn void refuse(const char *path, const char *what) {
    die("%s is %s, not a table in plain text. Open it in a spreadsheet, and save it as CSV or as tab-delimited text.",
        shown(path), what);
}

// Excel's "Unicode Text" is UTF-16.
static void convert_from_utf16(const char *path, Text *text) {
    size_t left = text->length, capacity = left / 2 * 3 + 1, room = capacity;
    char *converted = allocate(capacity, 1), *from = text->data, *to = converted;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (iconv(converter, &from, &left, &to, &room) == (size_t)-1) refuse(path, "damaged UTF-16");
    iconv_close(converter);
    text_free(text);
    *text = (Text){converted, capacity - room, capacity};
}

Text table_text(const char *path) {
    Text text = {0};
    if (folder_exists(path)) die("%s is a folder, not a table", shown(path));
    if (!file_read(path, (size_t)MOST_GIBIBYTES << 30, &text)) {
        if (errno == EFBIG) die("%s is over the limit of %d GiB", shown(path), MOST_GIBIBYTES);
        die("cannot read %s: %s", shown(path), strerror(errno));
    }
    const char *start = text_string(&text);
    if (starts_with(start, "\xd0\xcf\x11\xe0")) refuse(path, "a binary Excel workbook");
    if (starts_with(start, "PK\3\4")) refuse(path, "a binary workbook (.xlsx or .ods) or another zip archive");

    if (starts_with(start, "\xff\xfe") || starts_with(start, "\xfe\xff")) convert_from_utf16(path, &text);
    else if (starts_with(start, "\xef\xbb\xbf")) memset(text.data, ' ', 3);

    start = text_string(&text);
    if (strlen(start) != text.length) refuse(path, "a binary file");
    if (start[strspn(start, " \t\r\n")] == '<') refuse(path, "a web page or an XML workbook");
    return text;
}

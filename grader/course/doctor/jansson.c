// Shows that the C compiler works, and that it finds Jansson.
#include <jansson.h>

int main(void) {
    json_t *version = json_string(JANSSON_VERSION);
    puts(json_string_value(version));
    json_decref(version);
    return 0;
}

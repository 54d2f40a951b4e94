#include "gpu/compiler/embed.h"
#include <elf.h>
#include <string.h>

// The object was made from anyone's source, so no offset in it is taken on trust.
static bool read_at(const Text *object, size_t offset, void *to, size_t bytes) {
    if (offset > object->length || bytes > object->length - offset) return false;
    memcpy(to, object->data + offset, bytes);
    return true;
}

// Returns the offset of the header of the section that holds device code, or 0.
static size_t find_place(const Text *object, Elf64_Shdr *section) {
    static const char wanted[] = ".nv_fatbin";
    Elf64_Ehdr file;
    Elf64_Shdr first, names;
    if (!read_at(object, 0, &file, sizeof file) || !read_at(object, file.e_shoff, &first, sizeof first)) return 0;
    // A file with very many sections keeps these two numbers in its first.
    size_t count = file.e_shnum ? file.e_shnum : first.sh_size;
    size_t names_index = file.e_shstrndx == SHN_XINDEX ? first.sh_link : file.e_shstrndx;
    if (!read_at(object, file.e_shoff + names_index * sizeof names, &names, sizeof names)) return 0;
    for (size_t i = 0; i < count; i++) {
        size_t offset = file.e_shoff + i * sizeof *section;
        char name[sizeof wanted];
        if (!read_at(object, offset, section, sizeof *section)) break;
        if (read_at(object, names.sh_offset + section->sh_name, name, sizeof name) &&
            memcmp(name, wanted, sizeof name) == 0)
            return offset;
    }
    return 0;
}

bool embed_has_place(const Text *object) { return find_place(object, &(Elf64_Shdr){0}) != 0; }

void embed_device_code(Text *object, const Text *code) {
    Elf64_Shdr section;
    size_t header = find_place(object, &section);
    if (!header) return;
    while (object->length % sizeof(Elf64_Xword) != 0) text_append(object, "", 1);
    section.sh_offset = object->length;
    section.sh_size = code->length;
    memcpy(object->data + header, &section, sizeof section);
    text_append(object, code->data, code->length);
}

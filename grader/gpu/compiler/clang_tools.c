#include "gpu/compiler/clang_tools.h"
#include "base/files.h"
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { OLDEST_RELEASE = 14, NEWEST_RELEASE = 30 };

static ClangTools tools;

// clang keeps its own headers in lib/clang/RELEASE.
static int release_under(const char *prefix) {
    OWNED char *folder = format("%s/lib/clang", prefix);
    Strings names = folder_list(folder);
    long newest = 0;
    for (size_t i = 0; i < names.count; i++) {
        long release = strtol(names.items[i], NULL, 10);
        if (release > newest) newest = release;
    }
    strings_free(&names);
    return newest;
}

static char *tool_beside(const char *bin, const char *name, int release) {
    OWNED char *numbered = format("%s/%s-%d", bin, name, release);
    OWNED char *plain = format("%s/%s", bin, name);
    return program_find(file_exists(numbered) ? numbered : plain);
}

// The system's cc starts far sooner than clang, but only the system's clang shares its libraries.
static Strings choose_linker(void) {
    Strings linker = {0};
    bool is_system = starts_with(tools.prefix, "/usr") && file_exists("/usr/bin/cc");
    STRINGS_ADD(&linker, is_system ? "/usr/bin/cc" : tools.clang);
    if (is_system && file_exists("/usr/bin/ld.gold")) STRINGS_ADD(&linker, "-fuse-ld=gold");
    return linker;
}

static bool try_clang(const char *name) {
    OWNED char *found = program_find(name);
    if (!found) return false;
    OWNED char *clang = path_absolute(found);
    OWNED char *bin = path_folder(clang);
    OWNED char *prefix = path_folder(bin);
    int release = release_under(prefix);
    if (!starts_with(path_name(clang), "clang") || release < OLDEST_RELEASE) return false; // ccache, say
    OWNED char *opt = tool_beside(bin, "opt", release);
    OWNED char *llc = tool_beside(bin, "llc", release);
    if (!opt || !llc) return false;
    tools = (ClangTools){.clang = strdup(clang), .opt = strdup(opt), .llc = strdup(llc), .prefix = strdup(prefix)};
    tools.release = release;
    tools.linker = choose_linker();
    return true;
}

static void find_tools(void) {
    const char *chosen = getenv("WARPBOOK_CLANG");
    if (chosen && *chosen) {
        if (!try_clang(chosen))
            tools.missing = format("WARPBOOK_CLANG names %s, which is not clang %d or later with LLVM's opt and llc "
                                   "beside it",
                                   chosen, OLDEST_RELEASE);
        return;
    }
    if (try_clang("clang")) return;
    for (int release = OLDEST_RELEASE; release <= NEWEST_RELEASE; release++) {
        OWNED char *name = format("clang-%d", release);
        OWNED char *in_debian = format("/usr/lib/llvm-%d/bin/clang", release);
        OWNED char *on_path = program_find(name);
        if (on_path && (try_clang(name) || try_clang(in_debian))) return;
    }
    tools.missing = format(
        "the virtual GPU needs clang %d or later, with LLVM's opt and llc; `make setup` installs them", OLDEST_RELEASE);
}

const ClangTools *clang_tools(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_tools);
    return &tools;
}

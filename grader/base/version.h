// The release, as `warpbook --version` and stored results give it.
#pragma once

#define WARPBOOK_VERSION "0.1.0"

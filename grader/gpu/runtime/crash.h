// Leaves word of a crash in the mailbox, for the virtual GPU to explain once the process is gone.
#pragma once

void warpbook_catch_crashes(void);

// Device code for tests that call the server directly. increment(to, from) sets to[t] = from[t] + 1 in each thread.
#pragma once

static const char sample_module[] = ".version 7.0\n.target sm_75\n.address_size 64\n"
                                    ".visible .global .align 4 .b8 table[64];\n"
                                    ".visible .entry increment(.param .u64 to, .param .u64 from) {\n"
                                    "    .reg .b32 %r<4>;\n"
                                    "    .reg .b64 %rd<6>;\n"
                                    "    ld.param.u64 %rd1, [to];\n"
                                    "    ld.param.u64 %rd2, [from];\n"
                                    "    mov.u32 %r1, %tid.x;\n"
                                    "    mul.wide.u32 %rd3, %r1, 4;\n"
                                    "    add.s64 %rd4, %rd2, %rd3;\n"
                                    "    ld.u32 %r2, [%rd4];\n"
                                    "    add.s32 %r3, %r2, 1;\n"
                                    "    add.s64 %rd5, %rd1, %rd3;\n"
                                    "    st.u32 [%rd5], %r3;\n"
                                    "    ret;\n"
                                    "}\n";

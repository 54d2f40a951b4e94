# Cached builds are keyed by this checksum, so that a change of recipe or headers makes them anew.
CORE += $(HOME_DIR)/toolchain.sum

$(HOME_DIR)/toolchain.sum: $(sort $(wildcard grader/gpu/compiler/*.[ch]) $(shell find grader/gpu/headers -type f))
	@mkdir -p $(@D)
	cat $^ | cksum >$@

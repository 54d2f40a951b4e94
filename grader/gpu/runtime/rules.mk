# The library that a CUDA program links, and the linker options that go with it.
# It takes none of Warpbook's own compiler flags, and has no debug information, so that no finding points into it.
RUNTIME_SOURCES := $(call sources,gpu/runtime)
CORE += $(HOME_DIR)/libwarpbook-runtime.a $(HOME_DIR)/runtime.link

$(O)/obj/gpu/runtime/%.o: grader/gpu/runtime/%.c
	@mkdir -p $(@D)
	$(CC) $(BASE_FLAGS) -O2 -fPIE -U_FORTIFY_SOURCE -fasynchronous-unwind-tables -fno-omit-frame-pointer \
		-MMD -MP -c $< -o $@

$(HOME_DIR)/libwarpbook-runtime.a: $(call objects,gpu/runtime)
	@mkdir -p $(@D)
	rm -f $@ && $(AR) rcsD $@ $^

$(HOME_DIR)/runtime.link: $(RUNTIME_SOURCES)
	@mkdir -p $(@D)
	{ echo --undefined=warpbook_start; grep -oh '__wrap_\w\+' $^ | sort -u | sed 's/__wrap_/--wrap=/'; } > $@

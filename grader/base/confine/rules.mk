# The program that confines student code. It is no part of `core`, since it needs libseccomp.
ALL += $(HOME_DIR)/warpbook-confine

$(HOME_DIR)/warpbook-confine: $(call objects,base/confine) $(O)/obj/base/text.o $(O)/obj/base/memory.o
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -lseccomp -o $@

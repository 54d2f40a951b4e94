# What exercises are compiled against and linked with.
# MPI need not be installed to build the grader, so what each rank links is compiled with the answer.
EXERCISE_FILES := $(addprefix course/,judge/trial.h judge/cluster.h harness/driver.h harness/exchange.h harness/measure.h harness/gpu.cu) \
	$(patsubst grader/%,%,$(wildcard grader/course/harness/cluster* grader/gpu/report/*.h)) \
	base/memory.h base/text.h base/finding.h gpu/cards/cards.h
CORE += $(EXERCISE_FILES:%=$(HOME_DIR)/include/%) $(HOME_DIR)/harness.o $(HOME_DIR)/gpu-wraps.txt

# Exercises include these by short names, which never change: $(call public_name,SHORT NAME,PATH).
define public_name
CORE += $(HOME_DIR)/include/$(1)
$(HOME_DIR)/include/$(1): grader/course/harness/rules.mk
	@mkdir -p $$(@D)
	echo '#include "$(2)"' >$$@
endef
$(foreach path,$(filter course/%.h,$(EXERCISE_FILES)),$(eval $(call public_name,$(path:course/%=%),$(path))))
$(foreach name,memory.h text.h finding.h,$(eval $(call public_name,support/$(name),base/$(name))))
$(foreach name,report.h call_kinds.h counts.h stack.h,$(eval $(call public_name,vgpu/$(name),gpu/report/$(name))))
$(eval $(call public_name,vgpu/profile.h,gpu/cards/cards.h))

$(HOME_DIR)/include/%: grader/%
	@mkdir -p $(@D)
	cp $< $@

# No debug information, so that no finding can land in it; and no CFLAGS, since students' programs link it.
$(HOME_DIR)/harness.o: grader/course/harness/harness.c grader/course/harness/driver.h grader/course/harness/exchange.h
	@mkdir -p $(@D)
	$(CC) $(BASE_FLAGS) -O1 -fPIC -fno-omit-frame-pointer -c $< -o $@

$(HOME_DIR)/gpu-wraps.txt: grader/course/harness/gpu.cu
	@mkdir -p $(@D)
	sed -nE 's/^(WRAP\(|extern.* __wrap_)(_*cuda[A-Za-z0-9]*).*/\2/p' $< | sed '/Properties$$/{p;s/$$/_v2/}' >$@

# Tells a judge that was compiled against other headers from one that is current.
CORE += $(HOME_DIR)/include/fingerprint
$(HOME_DIR)/include/fingerprint: $(EXERCISE_FILES:%=grader/%)
	@mkdir -p $(@D)
	cat $^ | cksum >$@

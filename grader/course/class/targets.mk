$(foreach name,COURSE,$(eval export WB_$(name) := $$(value $(name)))$(eval unexport $(name)))

.PHONY: handout

handout: all ## for instructors: make the students' copy [OUT=build/handout] [COURSE=course.json]
	@$(WARPBOOK) handout $${WB_COURSE:+--course "$$WB_COURSE"} -- "$${WB_OUT:-build/handout}"

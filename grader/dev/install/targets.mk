$(foreach name,PREFIX DESTDIR,$(eval export WB_$(name) := $$(value $(name)))$(eval unexport $(name)))

.PHONY: install dist

install: all ## install the command, its man page and bash completion [PREFIX=/usr/local] [DESTDIR=dir]
	@bash grader/dev/install/install.sh $(WARPBOOK) "$${WB_PREFIX:-/usr/local}" "$$WB_DESTDIR"

dist: core ## pack the sources into build/warpbook-VERSION.tar.gz
	@bash grader/dev/install/dist.sh $(WARPBOOK)

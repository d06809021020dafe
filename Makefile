# Conveniences for Debian. Elsewhere, install the libraries in packages.txt and use CMake itself.
SHELL = bash
JOBS ?= $(shell nproc)
CONFIGURE = cmake -S . -B build -G Ninja --log-level=WARNING
BUILD = cmake --build build -j $(JOBS)

.PHONY: all packages run test sanitize fuzz package bench data reproduce nightly pretrained docs lint format clean

all: build/build.ninja
	$(BUILD) --target roomlab

packages:
	@scripts/install-packages packages.txt

build/build.ninja: | packages
	$(CONFIGURE)

run: all
	build/roomlab run experiments/quickstart.toml

test: build/build.ninja
	$(BUILD)
	ctest --test-dir build -j $(JOBS) --output-on-failure

build-sanitize/build.ninja: | packages
	@scripts/install-packages tests/fuzz/packages.txt
	cmake -C cmake/sanitize.cmake -S . -B build-sanitize -G Ninja --log-level=WARNING

# A finding must not pass for roomlab's own exit code 1. CXX and CXXFLAGS are for the test that builds
# a project against the installed library.
sanitize: build-sanitize/build.ninja
	cmake --build build-sanitize -j $(JOBS)
	ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 \
	  CXX=clang++-19 CXXFLAGS=-fsanitize=address,undefined ctest --test-dir build-sanitize -j $(JOBS) --output-on-failure

# F=NAME runs one target. SECONDS is the time for each.
fuzz: build-sanitize/build.ninja
	cmake --build build-sanitize -j $(JOBS) --target fuzz
	scripts/fuzz $(or $(SECONDS),30) $(F)

package: all
	@scripts/install-packages <(echo dpkg-dev file)
	cpack --config build/CPackConfig.cmake -B build

bench: all
	@test -f tests/bench/$(B)/CMakeLists.txt || \
	  { echo "usage: make bench B=NAME, one of:" $$(basename -a tests/bench/*/) >&2; exit 2; }
	@scripts/install-packages tests/bench/$(B)/packages.txt
	$(CONFIGURE) -DROOMLAB_BENCHMARKS=ON -DROOMLAB_BENCHMARK=$(B)
	$(BUILD) --target bench_$(B)
	@build/bench/bench_$(B)

# Into ROOMLAB_DATA, or else ./data. It downloads 3.5 GB.
data: all
	build/roomlab fetch ade20k nyuv2 web-objects scene15

reproduce: all
	build/roomlab reproduce experiments

# TIER=full runs every experiment, not only the quick ones.
nightly: all
	build/roomlab check experiments --recompute $(if $(filter full,$(TIER)),,--quick)

# The Python environment of experiments/real/pretrained.toml. Nothing else needs it.
pretrained:
	@scripts/install-packages <(echo python3-venv)
	python3 -m venv .venv
	.venv/bin/pip install -r pipelines/pretrained-requirements.txt

docs: all
	build/roomlab stages --markdown > docs/stages.md
	build/roomlab inspect simulated-quickstart --count 4 --sheet docs/images/quickstart.jpg > /dev/null

lint: packages
	@scripts/install-packages .ci/packages.txt tests/bench/*/packages.txt
	scripts/lint
	python3 -m venv build/linters
	build/linters/bin/pip install -q ruff==0.17.8 mypy==2.5.0
	build/linters/bin/ruff format --no-cache --config .ci/ruff.toml --check pipelines tests
	build/linters/bin/ruff check --no-cache --config .ci/ruff.toml pipelines tests
	build/linters/bin/mypy --cache-dir build/mypy --ignore-missing-imports --disallow-untyped-defs pipelines

format:
	git ls-files -z '*.cpp' '*.hpp' | xargs -0 clang-format-19 -i

clean:
	rm -rf build

#include "cli/command.hpp"

int main(int argc, char** argv) { return roomlab::cli::dispatch({argv + 1, argv + argc}); }

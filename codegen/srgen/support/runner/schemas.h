// Lists the dispatcher's ops, for srgen_schemas and for a Python process that stands in for it.
#pragma once

// Before any library is loaded.
extern "C" void srgen_note_torchs_ops();
// Writes a line to --results for each op of the linked torch and the --load libraries, and then
// one for each kernel that the runtime lists.
extern "C" int srgen_list_schemas(int argc, char** argv);

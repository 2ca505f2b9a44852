#include "runner/schemas.h"

int main(int argc, char** argv) {
  srgen_note_torchs_ops();
  return srgen_list_schemas(argc, argv);
}

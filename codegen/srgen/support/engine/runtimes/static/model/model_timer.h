// Times a saved model.
#pragma once

#include "engine/execute/timer.h"

namespace srgen {

std::unique_ptr<Timer> make_model_timer(const Settings& settings, const std::string& case_id);

}  // namespace srgen

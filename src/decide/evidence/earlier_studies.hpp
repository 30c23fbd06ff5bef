// Follows `previous` from study to study, for the trend.
#pragma once

#include <string>

#include "record/snapshot.hpp"
#include "report/input/evidence.hpp"

namespace clipjury {

// Fills in `earlier`. A study that is missing, unreadable or met twice gets a note, and is never an
// Error. So does one in which `viewer` is still blind; empty means anyone at this computer.
void add_earlier_studies(const Study& study, const std::string& viewer, Evidence& evidence,
                         const ProgressCallback& progress);

}  // namespace clipjury

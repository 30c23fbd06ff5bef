// What clipjury keeps about scoring in the user's own data folder.
#pragma once

#include <string>

#include "study/study.hpp"

namespace clipjury {

// Holds a copy of the events that were given to this study here, one file for each rater. It goes
// by the study's place and by its id, which may be empty.
Path private_scores_folder(const StudyPaths& paths, const std::string& id);

// A random word that starts the identity of every event made in this account. It is empty until
// make_machine_mark() has been called, or where the data folder cannot be written.
std::string machine_mark();
std::string make_machine_mark();

}  // namespace clipjury

// Screens that open over another for one thing: a line of text, some files, or slow work.
#pragma once

#include "app/file_dialog.hpp"
#include "app/screen.hpp"
#include "core/progress.hpp"

namespace clipjury {

struct Question {
    std::string title;
    std::string lead;
    std::string answer;  // To start from.
};

// It stays open, with the reason, for as long as `take` throws Error.
void ask_for_text(Services& services, Question question,
                  std::function<void(const std::string&)> take);

// `take` is not called if nothing is chosen.
void ask_for_files(Services& services, const std::string& title, Choosing what,
                   const Path& start_in, std::function<void(const std::vector<Path>&)> take);

// The work runs on its own thread, and Esc cancels it at its next report. It gives what the main
// thread is to do afterwards, if anything.
using Afterwards = std::function<void()>;
void work_on(Services& services, std::string title,
             std::function<Afterwards(const ProgressCallback&)> work);

}  // namespace clipjury

#include "ui/text_history.hpp"

namespace clipjury::ui {

void TextHistory::change(std::u32string& text, const TextChange& change) {
    const bool typed = change.inserted.size() == 1;
    steps_.resize(done_);
    if (in_word_ && typed && change.removed == 0 &&
        change.at == steps_.back().at + steps_.back().after.size()) {
        steps_.back().after += change.inserted;
    } else {
        steps_.push_back({change.at, text.substr(change.at, change.removed), change.inserted});
    }
    done_ = steps_.size();
    in_word_ = typed && change.inserted.front() > U' ';
    text.replace(change.at, change.removed, change.inserted);
}

std::optional<std::size_t> TextHistory::undo(std::u32string& text) {
    if (done_ == 0) return std::nullopt;
    in_word_ = false;
    const Step& step = steps_[--done_];
    text.replace(step.at, step.after.size(), step.before);
    return step.at + step.before.size();
}

std::optional<std::size_t> TextHistory::redo(std::u32string& text) {
    if (done_ == steps_.size()) return std::nullopt;
    const Step& step = steps_[done_++];
    text.replace(step.at, step.before.size(), step.after);
    return step.at + step.after.size();
}

}  // namespace clipjury::ui

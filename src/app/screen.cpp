#include "app/screen.hpp"

namespace clipjury {

Speaker* SoundOutput::speaker() {
    if (!opened_ && !opening_.valid()) opening_ = std::async(std::launch::async, Speaker::open);
    if (!opened_ && opening_.wait_for(Time{}) == std::future_status::ready)
        opened_ = opening_.get();
    return opened_ ? opened_->get() : nullptr;
}

bool SoundOutput::exists() {
    if (speaker() == nullptr && opening_.valid()) opening_.wait();
    return speaker() != nullptr;
}

}  // namespace clipjury

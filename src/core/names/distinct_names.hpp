// Shortens names that stand side by side so that the part that differs stays: beside its
// neighbours, "checkpoint-1500" becomes "…1500" and not "checkpoin…".
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace clipjury {

class DistinctNames {
public:
    explicit DistinctNames(std::vector<std::string> names) : names_(std::move(names)) {}

    // The name itself if it fits. Otherwise whole words go from the beginning that it shares with
    // another name, and then letters from before its last word. The result may still be too long.
    [[nodiscard]] std::string shortened(std::string_view name,
                                        const std::function<bool(std::string_view)>& fits) const;

private:
    std::vector<std::string> names_;
};

}  // namespace clipjury

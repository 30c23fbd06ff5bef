// The table of a folder's fields and their roles, which stands above the set-up grid while it is
// open, and the list of models to include, which stands beside it.
#pragma once

#include "screens/setup/steps.hpp"

namespace clipjury {

class FieldsPanel {
public:
    explicit FieldsPanel(DraftPtr draft) : draft_(std::move(draft)) {}

    // The arrow keys: up and down choose a field, and left and right change its role.
    Outcome move(int across, int down);

    // Takes its room off the top of `area`.
    void draw(Canvas& canvas, Rect& area);
    void draw_models(Canvas& canvas, Rect area) const;

private:
    [[nodiscard]] const std::vector<FieldRole>& fields() const { return draft_->reading().fields; }
    [[nodiscard]] Outcome read_as(const FolderRules& rules) const;
    Outcome set_role(std::size_t field, Role role);
    void draw_field(Canvas& canvas, std::size_t field);

    DraftPtr draft_;
    std::size_t chosen_ = 0;
};

}  // namespace clipjury

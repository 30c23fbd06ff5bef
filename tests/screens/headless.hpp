// The whole application with no window: a fake clock, fake pictures, and a user who finds things by
// the words on screen. Those are read back from ImGui's vertices, so no text can go unnoticed.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "screens/routes.hpp"
#include "support/support.hpp"
#include "viewer/fake_clips.hpp"

namespace clipjury::testing {

struct DrawnText {
    std::string text;               // A run on one line.
    std::vector<ui::Point> places;  // The middle of each byte's character.
};

class FakeDesktop final : public Desktop {
public:
    [[nodiscard]] std::string clipboard() const override { return copied; }
    void set_clipboard(const std::string& text) override { copied = text; }
    std::shared_ptr<const unsigned> make_texture(const RgbaImage& image,
                                                 const std::string& text) override;
    void fonts_changed() override {}
    std::unique_ptr<platform::FileDialog> choose_files(
        const platform::FileQuestion& question) override;
    void show(const Path& path) override { shown.push_back(path); }
    void toggle_full_screen() override {}
    void quit() override { has_quit = true; }

    std::string copied;
    std::vector<Path> next_choice;  // What the user chooses in the next file dialog.
    std::vector<platform::FileQuestion> asked;
    std::vector<Path> shown;
    bool has_quit = false;
    std::vector<std::string> shaped_texts;  // By texture, from 1.
    std::shared_ptr<std::size_t> texture_bytes = std::make_shared<std::size_t>();  // Still held.
};

// Make a Bakeoff first, so that the user's folders are scratch ones.
class Headless {
public:
    explicit Headless(Size window = {1280, 720}, double scale = 1);
    Headless(const Headless&) = delete;
    Headless& operator=(const Headless&) = delete;
    ~Headless() { shell.close(); }

    // Each of these then runs the loop until nothing more happens, waiting for any Task.
    void go(const Destination& destination);
    // Keys as the menus spell them, with spaces between: "3 Enter Ctrl+Z Shift+Tab Space ←".
    void press(const std::string& keys);
    void type(const std::string& text);
    // On the last place where the words are drawn, which in a dialog is the dialog's.
    void click(const std::string& words);
    void click(ui::Point at, bool right = false);
    void drag(ui::Point from, ui::Point to, bool shift = false);
    void drop(const std::vector<Path>& files, ui::Point at = {});
    void wait(Time time);
    void settle();
    // Only queues them, as if they were typed faster than the window draws.
    void queue(const std::string& keys);

    // What the last refresh drew, a run of words on each line.
    [[nodiscard]] std::string text() const;
    // Line breaks count as spaces.
    [[nodiscard]] bool shows(const std::string& words) const;
    [[nodiscard]] ui::Point place_of(const std::string& words) const;

    FakeClips clips;
    FakeDesktop desktop;
    Time now{};
    bool in_sight = true;
    Preferences preferences = Preferences::load();
    Playback playback;
    ui::ImGuiOwner imgui;
    Shell shell;
    std::vector<DrawnText> drawn;
    std::string all_text;  // Of every refresh so far.

private:
    void read_screen();
};

}  // namespace clipjury::testing

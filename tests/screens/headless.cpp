#include "screens/headless.hpp"

#include <algorithm>
#include <sstream>
#include <thread>

#include "core/error.hpp"
#include "core/text.hpp"
#include "shims/imgui.hpp"

namespace clipjury::testing {
namespace {

using namespace std::chrono_literals;

class AnsweredDialog final : public platform::FileDialog {
public:
    explicit AnsweredDialog(std::vector<Path> files) : files_(std::move(files)) {}
    std::optional<std::vector<Path>> poll() override { return files_; }

private:
    std::vector<Path> files_;
};

KeyPress key_named(std::string name) {
    KeyPress press;
    const auto take = [&](const std::string& prefix) {
        return name.starts_with(prefix) && !name.erase(0, prefix.size()).empty();
    };
    press.chord.control = take("Ctrl+");
    press.chord.shift = take("Shift+");
    for (int key = ui::key::enter; key <= ui::key::f11; ++key) {
        std::string known = ui::name_of({key});
        std::erase(known, ' ');
        if (known == name) press.chord.key = key;
    }
    if (press.chord.key != 0) return press;
    if (name != "Space" && name.size() != 1) fail("There is no key called {}", name);
    press.chord.key = name == "Space" ? ' ' : std::tolower(name[0]);
    if (!press.chord.control) press.text = std::string(1, static_cast<char>(press.chord.key));
    return press;
}

const ui::Typefaces& typefaces() {
    static const ui::Typefaces installed = ui::Typefaces::installed();
    return installed;
}

}  // namespace

std::shared_ptr<const unsigned> FakeDesktop::make_texture(const RgbaImage& image,
                                                          const std::string& text) {
    shaped_texts.push_back(text);
    *texture_bytes += image.pixels.size();
    return {new unsigned(static_cast<unsigned>(shaped_texts.size())),
            [held = texture_bytes, bytes = image.pixels.size()](const unsigned* name) {
                *held -= bytes;
                delete name;
            }};
}

std::unique_ptr<platform::FileDialog> FakeDesktop::choose_files(
    const platform::FileQuestion& question) {
    asked.push_back(question);
    return std::make_unique<AnsweredDialog>(std::exchange(next_choice, {}));
}

Headless::Headless(Size window, double scale)
    : playback{clips, SoundOutput([] { return nullptr; }), [this] { return now; }, [] {}},
      shell(desktop, typefaces(), make_routes(playback, preferences), playback.clock) {
    shims::stand_in_for_renderer();
    shell.scale.fixed = scale;
    shell.resize(window, 1);
    go(go::Home{});
}

void Headless::read_screen() {
    const std::map<std::pair<float, float>, shims::AtlasGlyph> glyphs = shims::glyphs_by_corner();
    drawn.clear();
    ui::Point pen{-1, -1};
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int i = 0; i < data.CmdListsCount; ++i) {
        const ImDrawList& list = *data.CmdLists[i];
        for (const ImDrawCmd& command : list.CmdBuffer) {
            for (unsigned at = command.IdxOffset; at + 5 < command.IdxOffset + command.ElemCount;
                 at += 3) {
                const auto vertex = [&](unsigned corner) {
                    return list.VtxBuffer[static_cast<int>(
                        command.VtxOffset + list.IdxBuffer[static_cast<int>(at + corner)])];
                };
                const ImDrawVert first = vertex(0);
                const ui::Point middle{(first.pos.x + vertex(2).pos.x) / 2,
                                       (first.pos.y + vertex(2).pos.y) / 2};
                const ImVec4& clip = command.ClipRect;
                const bool visible = middle.x >= clip.x && middle.x < clip.z &&
                                     middle.y >= clip.y && middle.y < clip.w;
                if (const unsigned texture = shims::texture_name(command); texture != 0) {
                    const std::string& words = desktop.shaped_texts.at(texture - 1);
                    drawn.push_back({words, std::vector(words.size(), middle)});
                    pen = {-1, -1};
                    at += 3;
                    continue;
                }
                const auto found = glyphs.find({first.uv.x, first.uv.y});
                if (found == glyphs.end()) continue;
                at += 3;
                if (!visible) continue;
                const shims::AtlasGlyph& glyph = found->second;
                const ui::Point origin{first.pos.x - glyph.offset.x, first.pos.y - glyph.offset.y};
                const double gap = origin.x - pen.x;
                if (std::abs(origin.y - pen.y) > 1 || gap < -3 || gap > 4 * glyph.space)
                    drawn.emplace_back();
                const bool spaced = !drawn.back().text.empty() && gap > 0.7 * glyph.space;
                drawn.back().text += (spaced ? " " : "") + to_utf8(std::u32string(1, glyph.code));
                drawn.back().places.resize(drawn.back().text.size(), middle);
                pen = {origin.x + glyph.advance, origin.y};
            }
        }
    }
    all_text += text();
}

void Headless::settle() {
    const auto deadline = std::chrono::steady_clock::now() + 5min;
    while (std::chrono::steady_clock::now() < deadline) {
        const bool draws = shell.advance(in_sight);
        if (draws) {
            read_screen();
            shell.presented();
        } else if (shell.top().working()) {
            std::this_thread::sleep_for(1ms);
        } else {
            return;
        }
    }
    fail("The window never came to rest. It shows:\n{}", text());
}

void Headless::go(const Destination& destination) {
    shell.apply([&] { return go_to(destination); });
    settle();
}

void Headless::queue(const std::string& keys) {
    std::istringstream names(keys);
    for (std::string name; names >> name;) shell.input.press(key_named(name));
}

void Headless::press(const std::string& keys) {
    std::istringstream names(keys);
    for (std::string name; names >> name;) {
        queue(name);
        settle();
    }
}

void Headless::type(const std::string& text) {
    shell.input.add(KeyPress{.text = text});
    settle();
}

void Headless::click(const std::string& words) { click(place_of(words)); }

void Headless::click(ui::Point at, bool right) {
    now += 400ms;  // Or two clicks would be a double one.
    for (const bool down : {false, true, false}) {
        shell.input.point({.at = at, .left = down && !right, .right = down && right});
        settle();
    }
}

void Headless::drag(ui::Point from, ui::Point to, bool shift) {
    now += 400ms;
    const ui::Point half{(from.x + to.x) / 2, (from.y + to.y) / 2};
    for (const auto& [at, down] : std::vector<std::pair<ui::Point, bool>>{
             {from, false}, {from, true}, {half, true}, {to, true}, {to, false}}) {
        shell.input.point({.at = at, .left = down, .shift = shift});
        settle();
    }
}

void Headless::drop(const std::vector<Path>& files, ui::Point at) {
    shell.input.add(FileDrop{files, at});
    settle();
}

void Headless::wait(Time time) {
    for (const Time until = now + time; now < until;) {
        now = std::min(until, now + std::max<Time>(1ms, shell.wake_in().value_or(time)));
        settle();
    }
}

std::string Headless::text() const {
    std::string all;
    for (const DrawnText& run : drawn) all += run.text + "\n";
    return all;
}

bool Headless::shows(const std::string& words) const {
    std::string all = text();
    UNSCOPED_INFO("The screen shows:\n" << all);
    std::ranges::replace(all, '\n', ' ');
    return all.contains(words);
}

ui::Point Headless::place_of(const std::string& words) const {
    // Words that stand alone, as on a button, go before the same words in a sentence.
    for (const bool alone : {true, false}) {
        for (auto run = drawn.rbegin(); run != drawn.rend(); ++run) {
            const std::size_t at = run->text.find(words);
            if (at != std::string::npos && (!alone || run->text == words))
                return run->places[at + words.size() / 2];
        }
    }
    fail("\"{}\" is not on the screen, which shows:\n{}", words, text());
}

}  // namespace clipjury::testing

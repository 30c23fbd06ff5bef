#include "setup/clip_sheet.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/error.hpp"
#include "core/formats/csv.hpp"
#include "core/image_sequence.hpp"
#include "core/text.hpp"
#include "scan/prompt_list.hpp"
#include "setup/import_source.hpp"
#include "study/study.hpp"

namespace clipjury {
namespace {

CsvTable open_clip_sheet(const Path& file) {
    return {
        read_text(file), file.string(), {{"model", "prompt", "file"}, {"seed", "text", "status"}}};
}

// Spreadsheets end the lines inside a cell as their system does.
std::string cell_text(std::string text) {
    std::erase(text, '\r');
    return text;
}

class ClipSheetReader {
public:
    explicit ClipSheetReader(const Path& file) : table_(open_clip_sheet(file)), beside_{file} {}

    Manifest read() {
        if (table_.size() == 0)
            fail("{} has no rows under its header. Add one for each clip.",
                 beside_.manifest.string());
        for (std::size_t row = 0; row < table_.size(); ++row) {
            if (!scan::is_sentence(table_.text(row, "prompt")))
                ids_.reserve(table_.text(row, "prompt"));
        }
        for (std::size_t row = 0; row < table_.size(); ++row) read_row(row);
        number_the_unseeded();
        return std::move(found_);
    }

private:
    ModelId model_of(std::size_t row) {
        const std::string& name = table_.required_text(row, "model");
        if (models_.add(name, found_.end_model())) found_.models.push_back({name});
        return *models_.find(name);
    }

    PromptId prompt_of(std::size_t row) {
        const std::string cell = cell_text(table_.required_text(row, "prompt"));
        std::string text = cell_text(table_.text(row, "text"));
        const std::string id = scan::is_sentence(cell) ? ids_.id_for(cell) : cell;
        if (text.empty() && scan::is_sentence(cell)) text = cell;
        if (prompts_.add(id, found_.end_prompt())) found_.prompts.push_back({id});
        std::string& known = found_.prompts[prompts_.find(id)->index()].text;
        if (known.empty()) known = text;
        if (!text.empty() && text != known) {
            table_.refuse(row,
                          "this prompt has another text in an earlier row. Every model must be "
                          "given the same words");
        }
        return *prompts_.find(id);
    }

    [[nodiscard]] ClipOutcome outcome_of(std::size_t row) const {
        const std::string status = fold(table_.text(row, "status"));
        const ClipOutcome outcome = status == "refused"  ? ClipOutcome::refused
                                    : status == "failed" ? ClipOutcome::failed
                                                         : ClipOutcome::delivered;
        if (outcome != ClipOutcome::delivered && !table_.text(row, "file").empty())
            table_.refuse(
                row, "the status says that no clip came, yet there is a file. Remove one of them");
        return outcome;
    }

    void read_row(std::size_t row) {
        ManifestClip clip{.model = model_of(row),
                          .prompt = prompt_of(row),
                          .seed = table_.text(row, "seed"),
                          .outcome = outcome_of(row)};
        const std::string& file = table_.text(row, "file");
        if (clip.delivered() && file.empty()) return;  // It is still to be made.
        if (clip.delivered()) clip.file = listed_as(beside_.resolve(file));
        if (clip.delivered() && !clip_exists(clip.file)) {
            table_.refuse(
                row, fmt::format("there is no file {}. Give the path from the spreadsheet's folder",
                                 file));
        }
        const auto [earlier, is_new] =
            lines_.insert({{clip.model, clip.prompt, clip.seed}, table_.line(row)});
        if (!is_new && !clip.seed.empty()) {
            table_.refuse(row, fmt::format("the model, prompt and seed are the same as on line {}. "
                                           "Give each clip its own seed",
                                           earlier->second));
        }
        if (!is_new) crowded_.emplace(clip.model, clip.prompt);
        found_.clips.push_back(std::move(clip));
    }

    // Hosted services seldom show a seed.
    void number_the_unseeded() {
        for (ManifestClip& clip : found_.clips) {
            if (!clip.seed.empty() || !crowded_.contains({clip.model, clip.prompt})) continue;
            int number = 1;
            while (!lines_.insert({{clip.model, clip.prompt, std::to_string(number)}, 0}).second)
                ++number;
            clip.seed = std::to_string(number);
        }
    }

    const CsvTable table_;
    const StudyPaths beside_;  // The spreadsheet's paths are read as those of a study.toml there.
    Manifest found_;
    PromptIds ids_;
    NameIndex<ModelId> models_;
    NameIndex<PromptId> prompts_;
    std::map<std::tuple<ModelId, PromptId, std::string>, std::size_t> lines_;
    std::set<std::pair<ModelId, PromptId>> crowded_;  // With several clips that have no seed.
};

}  // namespace

bool is_clip_sheet(const Path& file) {
    try {
        return open_clip_sheet(file).size() > 0;
    } catch (const Error&) {
        return false;
    }
}

bool is_meant_as_clip_sheet(const Path& file) {
    const std::vector<std::string> model{"model"};
    return first_csv_heading(read_text(file), model).has_value();
}

Manifest read_clip_sheet(const Path& file) { return ClipSheetReader(file).read(); }

}  // namespace clipjury

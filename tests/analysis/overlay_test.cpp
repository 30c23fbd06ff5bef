#include "analysis/planted_logo.hpp"

namespace clipjury {
namespace {

constexpr Size small_scene{320, 180};

// A still texture, which is another for each seed.
std::string texture(int seed) {
    return fmt::format(
        "color=gray:s=80x45,noise=alls=70:all_seed={},scale=320:180,noise=alls=6:all_seed={}",
        seed + 1, seed + 50);
}

SteadyCells steady_in(const std::vector<std::string>& scenes, const std::string& filter) {
    const testing::Scratch dir;
    std::vector<EdgeMap> maps;
    maps.reserve(scenes.size());
    for (const std::string& scene : scenes) {
        testing::ffmpeg("-f lavfi -i", {scene, "-vf", filter, "-frames:v", "4", "-preset",
                                        "ultrafast", "-pix_fmt", "yuv420p", dir / "clip.mp4"});
        maps.push_back(read_edge_map({dir / "clip.mp4"}, small_scene));
    }
    return find_steady_cells(maps);
}

std::vector<std::string> three_scenes() { return {texture(0), texture(1), texture(2)}; }

void check_one_mask_over(const std::vector<Overlay>& found, const std::string& logo) {
    REQUIRE(found.size() == 1);
    const Region drawn = testing::drawn_region(logo, small_scene);
    CHECK(testing::encloses(found[0].mask, drawn));
    CHECK(found[0].mask.width < drawn.width + 0.2);
    CHECK(found[0].mask.height < drawn.height + 0.3);
    CHECK(is_hidden(found[0], std::array{found[0].mask}));
    CHECK(is_hidden(found[0], std::array{drawn}));
    CHECK_FALSE(
        is_hidden(found[0], std::array{Region{drawn.x, drawn.y, drawn.width / 2, drawn.height}}));
}

TEST_CASE("a logo is found, bold or faint, and only a mask over all of it hides it") {
    const auto [opacity, corner] = GENERATE(table<double, int>({{1.0, 2}, {0.35, 0}}));
    const std::string logo = testing::logo_filter("NORTH", 16, opacity, corner);
    check_one_mask_over(find_overlays(steady_in(three_scenes(), logo)), logo);
}

TEST_CASE("a mark that every clip has is no logo if it is too faint to see") {
    // A dark ramp in another direction for each, which a mark of three levels stands out from.
    std::vector<std::string> scenes;
    for (const char* ramp : {"X/8", "Y/5", "(W-X)/8", "(H-Y)/5", "(X+Y)/12"})
        scenes.push_back(fmt::format("nullsrc=s=320x180,geq=cb=128:cr=128:lum=60+{}", ramp));
    const SteadyCells faint = steady_in(scenes, testing::logo_filter("#NORTH#", 24, 0.02, 2));
    REQUIRE(
        std::ranges::any_of(faint.cells, [](const SteadyCell& cell) { return cell.strength > 2; }));
    CHECK(find_overlays(faint).empty());
    CHECK(find_overlays(steady_in(scenes, testing::logo_filter("#NORTH#", 24, 0.1, 2))).size() ==
          1);
}

TEST_CASE("black bars are not a logo, and do not hide one beside them") {
    const std::string bars = "crop=320:130,pad=320:180:0:25";
    CHECK(find_overlays(steady_in(three_scenes(), bars)).empty());
    const std::string logo = testing::logo_filter("NORTH", 16, 1, 2) + ":y=138";
    check_one_mask_over(find_overlays(steady_in(three_scenes(), bars + "," + logo)), logo);
}

TEST_CASE("one clip says nothing, and nor do clips of one scene") {
    CHECK(steady_in({texture(0)}, testing::logo_filter("NORTH", 16, 1, 2)).cells.empty());
    const std::string scene = texture(0) + ",noise=alls=40";
    const SteadyCells same = steady_in({scene, scene}, "null");
    CHECK_FALSE(same.cells.empty());
    CHECK(find_overlays(same).empty());
}

TEST_CASE("what every rival has too gives no model away") {
    const std::string burnt_in = testing::logo_filter("DRAFT", 16, 1, 0);
    const std::string logo = testing::logo_filter("NORTH", 16, 1, 2);
    const SteadyCells own = steady_in(three_scenes(), burnt_in + "," + logo);
    const SteadyCells rival = steady_in({texture(3), texture(4), texture(5)}, burnt_in);
    const SteadyCells bare;
    check_one_mask_over(find_overlays(own, std::array{&rival}), logo);
    CHECK(find_overlays(own, std::array{&rival, &bare}).size() == 2);
}

}  // namespace
}  // namespace clipjury

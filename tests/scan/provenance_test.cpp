#include "scan/evidence/provenance.hpp"

#include "scan/comfy_graphs.hpp"
#include "scan/evidence/comfy.hpp"
#include "scan/folder.hpp"
#include "support/mutations.hpp"

namespace clipjury::testing {
namespace {

std::string told_by(const Graph& graph, const std::string& clip = {}) {
    const scan::Provenance found = scan::parse_provenance(graph.dump(), clip);
    return found.model + "|" + found.text;
}

Graph hosted_graph(const std::string& type, const Graph& inputs) {
    return {{"1", comfy_node(type, inputs)},
            {"2", comfy_node("SaveVideo", {{"video", from_node("1")}})}};
}

const char* const editor_form = R"({"nodes": [
    {"id": 1, "type": "UNETLoader", "widgets_values": ["wan.safetensors", "default"]},
    {"id": 2, "type": "CLIPTextEncode", "widgets_values": ["blurry"]},
    {"id": 3, "type": "CLIPTextEncode", "widgets_values": ["A kite"]},
    {"id": 4, "type": "LoraLoaderModelOnly", "mode": 4, "widgets_values": ["off.safetensors", 1],
     "inputs": [{"name": "model", "link": 10}]},
    {"id": 5, "type": "KSampler", "inputs": [{"name": "model", "link": 11},
     {"name": "positive", "link": 12}, {"name": "negative", "link": 13}]},
    {"id": 6, "type": "SaveVideo", "inputs": [{"name": "video", "link": 14}]}],
    "links": [[10, 1, 0, 4, 0], [11, 4, 0, 5, 0], [12, 3, 0, 5, 1], [13, 2, 0, 5, 2], [14, 5, 0, 6, 0]]})";

const char* const wan2gp_settings = R"({"prompt": "A kite", "negative_prompt": "blurry", "seed": 7,
    "model_type": "t2v", "model_filename": "ckpts/wan14.safetensors",
    "activated_loras": ["ink.safetensors", "grain.safetensors"], "loras_multipliers": "1 0.5"})";

TEST_CASE("A workflow reads the same however it was encoded or wrapped") {
    const Graph graph = core_graph("wan", "A kite");
    CHECK(told_by(graph) == "wan|A kite");
    CHECK(told_by(graph.dump()) == "wan|A kite");
    CHECK(told_by(Graph(graph.dump()).dump()) == "wan|A kite");
    CHECK(told_by({{"prompt", graph}}) == "wan|A kite");
    CHECK(told_by({{"prompt", graph.dump()}}) == "wan|A kite");
    CHECK(told_by({{"workflow", Graph::parse(editor_form)}}) == "wan|A kite");
}

TEST_CASE("A LoRA and its strength are part of a model, unless it is off or unused") {
    Graph graph = core_graph("wan", "A kite");
    graph["9"] = comfy_node("LoraLoaderModelOnly", {{"lora_name", "styles/ink.safetensors"},
                                                    {"strength_model", 1.0},
                                                    {"model", from_node("1")}});
    CHECK(told_by(graph) == "wan|A kite");
    graph["5"]["inputs"]["model"] = from_node("9");
    CHECK(told_by(graph) == "wan + ink|A kite");
    graph["9"]["inputs"]["strength_model"] = 0.6;
    CHECK(told_by(graph) == "wan + ink@0.6|A kite");
    graph["9"]["inputs"]["strength_model"] = 0;
    CHECK(told_by(graph) == "wan|A kite");
    graph["9"] =
        comfy_node("Power Lora Loader (rgthree)",
                   {{"lora_1", {{"on", true}, {"lora", "ink.safetensors"}, {"strength", 1}}},
                    {"lora_2", {{"on", false}, {"lora", "off.safetensors"}, {"strength", 1}}},
                    {"model", from_node("1")}});
    CHECK(told_by(graph) == "wan + ink|A kite");
}

TEST_CASE("Only the chosen branch of a switch counts, however the choice reaches it") {
    const bool on = GENERATE(false, true);
    Graph graph = core_graph("wan", "A kite");
    graph["9"] = comfy_node("LoraLoaderModelOnly",
                            {{"lora_name", "fast.safetensors"}, {"model", from_node("1")}});
    graph["10"] = comfy_node("PrimitiveBoolean", {{"value", on}});
    graph["11"] = comfy_node(
        "ComfySwitchNode",
        {{"switch", from_node("10")}, {"on_false", from_node("1")}, {"on_true", from_node("9")}});
    graph["12"] = comfy_node("ComfySwitchNode", {{"switch", on}, {"on_false", 20}, {"on_true", 4}});
    graph["5"]["inputs"]["model"] = from_node("11");
    graph["5"]["inputs"]["steps"] = from_node("12");
    CHECK(told_by(graph) == (on ? "wan + fast|A kite" : "wan|A kite"));
    CHECK(scan::parse_provenance(graph.dump()).settings.at("steps") == (on ? "4" : "20"));
}

TEST_CASE("What was typed is the prompt, and SwarmUI's settings are read as Wan2GP's are") {
    CHECK(told_by({{"prompt", "#!PROMPT!: A kite\nA kite, filmed at dusk"},
                   {"model_type", "t2v"}}) == "t2v|A kite");
    CHECK(told_by({{"sui_image_params",
                    {{"prompt", "A kite"},
                     {"model", "wan"},
                     {"loras", {"ink"}},
                     {"loraweights", {"0.5"}}}}}) == "wan + ink@0.5|A kite");
}

TEST_CASE("The two halves of Wan2.2 are one model") {
    Graph graph = core_graph("wan2.2_t2v_low_noise_14B", "A kite");
    graph["10"] = comfy_node("UnetLoaderGGUF", {{"unet_name", "wan2.2_t2v_high_noise_14B.gguf"}});
    graph["11"] =
        comfy_node("KSamplerAdvanced", {{"model", from_node("10")}, {"positive", from_node("4")}});
    graph["5"]["inputs"]["latent_image"] = from_node("11");
    CHECK(told_by(graph) == "wan2.2_t2v_14B|A kite");
}

TEST_CASE("A wrapper's nodes give the model, and not its text encoder or VAE") {
    const Graph graph{
        {"1", comfy_node("LoadWanVideoT5TextEncoder", {{"model_name", "umt5.safetensors"}})},
        {"2", comfy_node("WanVideoTextEncode", {{"positive_prompt", "A kite"},
                                                {"negative_prompt", "blurry"},
                                                {"t5", from_node("1")}})},
        {"3", comfy_node("WanVideoModelLoader",
                         {{"model", "WanVideo\\Wan2_1.safetensors"}, {"lora", from_node("8")}})},
        {"4", comfy_node("WanVideoSampler",
                         {{"model", from_node("3")}, {"text_embeds", from_node("2")}})},
        {"5", comfy_node("WanVideoVAELoader", {{"model_name", "vae.safetensors"}})},
        {"6", comfy_node("WanVideoDecode", {{"vae", from_node("5")}, {"samples", from_node("4")}})},
        {"7", comfy_node("VHS_VideoCombine", {{"images", from_node("6")}})},
        {"8", comfy_node("WanVideoLoraSelect", {{"lora", "ink.safetensors"}, {"strength", 1}})}};
    CHECK(told_by(graph) == "Wan2_1 + ink|A kite");
}

TEST_CASE("A hosted model is named by its node and its inputs, whatever length was asked for") {
    CHECK(told_by(hosted_graph(
              "KlingTextToVideoNode",
              {{"prompt", "A kite"}, {"mode", "pro mode / 5s duration / kling-v1"}})) ==
          "kling-v1 pro mode|A kite");
    CHECK(told_by(hosted_graph("MinimaxTextToVideoNode",
                               {{"prompt_text", "A kite"}, {"model", "T2V-01"}})) ==
          "Minimax T2V-01|A kite");
    CHECK(told_by(hosted_graph("RunwayImageToVideoNodeGen4", {{"prompt", "A kite"}})) ==
          "RunwayImageToVideoGen4|A kite");
}

TEST_CASE("A workflow that saves two models' clips gives each file its own") {
    Graph graph = core_graph("wan", "A kite");
    graph["10"] = comfy_node("VeoVideoGenerationNode", {{"prompt", "A kite"}, {"model", "veo-2"}});
    graph["11"] =
        comfy_node("SaveVideo", {{"filename_prefix", "video/b"}, {"video", from_node("10")}});
    CHECK(told_by(graph, "ComfyUI_00001_") == "wan|A kite");
    CHECK(told_by(graph, "video/b_00001_") == "veo-2|A kite");
    CHECK(told_by(graph, "renamed") == "|A kite");
}

TEST_CASE("What made the input image is neither the model nor the prompt") {
    Graph graph = with_input_image(core_graph("wan", "It takes off"), "kite.png");
    CHECK(scan::parse_provenance(graph.dump()).image == "kite.png");
    graph["30"] = comfy_node("CheckpointLoaderSimple", {{"ckpt_name", "flux.safetensors"}});
    graph["20"] = comfy_node("KSampler", {{"model", from_node("30")}, {"positive", "A kite"}});
    CHECK(told_by(graph) == "wan|It takes off");
}

TEST_CASE("A prompt that is put together from pieces is read whole") {
    Graph graph = core_graph("wan", "");
    graph["4"]["inputs"]["text"] = from_node("10");
    graph["10"] =
        comfy_node("StringConcatenate",
                   {{"string_a", from_node("11")}, {"string_b", "at dusk"}, {"delimiter", ", "}});
    graph["11"] = comfy_node("PrimitiveStringMultiline", {{"value", "A kite"}});
    CHECK(told_by(graph) == "wan|A kite, at dusk");
}

TEST_CASE("Wan2GP's settings give the model with its LoRAs, the prompt and the seed") {
    const scan::Provenance found = scan::parse_provenance(wan2gp_settings);
    CHECK(found.model == "wan14 (t2v) + grain@0.5 + ink");
    CHECK(found.text == "A kite");
    CHECK(found.seed == "7");
}

TEST_CASE("A workflow that is huge, deeply nested, circular or explosive is refused") {
    const auto refusal = [](const std::string& json, const std::string& words) {
        CHECK_THROWS_WITH(scan::parse_provenance(json), ContainsSubstring(words));
    };
    refusal("{" + std::string(scan::max_workflow_bytes, ' ') + "}", "4 MiB");
    refusal(R"({"a":)" + std::string(100'000, '['), "64 deep");
    Graph graph = core_graph("wan", "A kite");
    graph["4"]["inputs"]["text"] = from_node("5");
    refusal(graph.dump(), "circle");
    graph["4"]["inputs"]["text"] = from_node("n0");
    for (int i = 0; i < 60; ++i) {
        const Graph next = from_node(fmt::format("n{}", i + 1));
        graph[fmt::format("n{}", i)] = comfy_node("Join", {{"string_a", next}, {"string_b", next}});
    }
    refusal(graph.dump(), "more steps");
    for (std::size_t i = 0; i < scan::max_workflow_nodes; ++i) graph[fmt::format("x{}", i)] = 0;
    refusal(graph.dump(), "10000 nodes");
}

TEST_CASE("A damaged workflow is refused, or gives a model that fits on one line") {
    const Mutations mutations{
        .samples = {with_input_image(core_graph("wan", "A kite"), "a.png").dump(), editor_form,
                    wan2gp_settings, Graph(core_graph("wan", "A kite").dump()).dump()},
        .words = {"null", "[", "{", "\"", "\\", "NaN", "[\"5\",0]", "[]", "{}", "7", "\\n", "1e999",
                  "true"},
        .count = 1500};
    mutations.feed([](const std::string& json) {
        REQUIRE_FALSE(scan::parse_provenance(json, "a/ComfyUI_00001_").model.contains('\n'));
    });
}

}  // namespace
}  // namespace clipjury::testing

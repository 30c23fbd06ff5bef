// Graphs with the nodes and input names that ComfyUI and its add-ons save.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace clipjury::testing {

using Graph = nlohmann::json;

inline Graph comfy_node(const std::string& type, Graph inputs) {
    return {{"class_type", type}, {"inputs", std::move(inputs)}};
}

inline Graph from_node(const std::string& id) { return Graph::array({id, 0}); }

inline Graph core_graph(const std::string& weights, const std::string& text, int seed = 41) {
    return {{"1", comfy_node("UNETLoader", {{"unet_name", weights + ".safetensors"}})},
            {"2", comfy_node("CLIPLoader", {{"clip_name", "umt5_xxl.safetensors"}})},
            {"3", comfy_node("CLIPTextEncode", {{"text", "blurry"}, {"clip", from_node("2")}})},
            {"4", comfy_node("CLIPTextEncode", {{"text", text}, {"clip", from_node("2")}})},
            {"5", comfy_node("KSampler", {{"seed", seed},
                                          {"model", from_node("1")},
                                          {"positive", from_node("4")},
                                          {"negative", from_node("3")}})},
            {"6", comfy_node("VAELoader", {{"vae_name", "wan_vae.safetensors"}})},
            {"7", comfy_node("VAEDecode", {{"samples", from_node("5")}, {"vae", from_node("6")}})},
            {"8",
             comfy_node("SaveVideo", {{"filename_prefix", "ComfyUI"}, {"video", from_node("7")}})}};
}

inline Graph with_input_image(Graph graph, const std::string& file) {
    graph["20"] = comfy_node("LoadImage", {{"image", file}});
    graph["21"] = comfy_node("WanImageToVideo",
                             {{"positive", from_node("4")}, {"start_image", from_node("20")}});
    graph["5"]["inputs"]["positive"] = from_node("21");
    return graph;
}

}  // namespace clipjury::testing

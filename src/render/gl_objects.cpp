#include "render/gl_objects.hpp"

#include <array>

#include "core/embedded.hpp"
#include "core/error.hpp"

namespace clipjury::gl {

void Texture::bind(int unit, GLint filter) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, id_);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
}

Program::Program(std::string_view fragment_file, const std::string& defines)
    : id_(glCreateProgram()) {
    const auto attach = [&](GLenum kind, std::string_view file) {
        const std::string source = fmt::format("#version 330 core\n{}{}", defines, embedded(file));
        const char* text = source.c_str();
        const GLuint shader = glCreateShader(kind);
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glAttachShader(id_, shader);
        glDeleteShader(shader);
    };
    attach(GL_VERTEX_SHADER, "shaders/quad.vert");
    attach(GL_FRAGMENT_SHADER, fragment_file);
    glLinkProgram(id_);
    GLint linked = 0;
    glGetProgramiv(id_, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, 1024> log{};
        glGetProgramInfoLog(id_, log.size(), nullptr, log.data());
        glDeleteProgram(id_);
        fail("The graphics driver refused a shader; try updating it. It said: {}", log.data());
    }
    use();
    for (int unit = 0; unit < 4; ++unit)
        glUniform1i(at(fmt::format("planes[{}]", unit).c_str()), unit);
}

}  // namespace clipjury::gl

// Owners for OpenGL's objects. Only src/render includes this.
#pragma once

#include <string>
#include <string_view>

#include "shims/glad.hpp"

namespace clipjury::gl {

class Texture {
public:
    Texture() { glGenTextures(1, &id_); }
    Texture(const Texture&) = delete;
    Texture& operator=(const Texture&) = delete;
    ~Texture() { glDeleteTextures(1, &id_); }

    void bind(int unit, GLint filter) const;
    [[nodiscard]] const GLuint& id() const { return id_; }

private:
    GLuint id_ = 0;
};

class VertexArray {
public:
    VertexArray() { glGenVertexArrays(1, &id_); }
    VertexArray(const VertexArray&) = delete;
    VertexArray& operator=(const VertexArray&) = delete;
    ~VertexArray() { glDeleteVertexArrays(1, &id_); }

    void bind() const { glBindVertexArray(id_); }

private:
    GLuint id_ = 0;
};

// shaders/quad.vert with one fragment shader. Its `planes` are bound to units 0 to 3.
class Program {
public:
    Program(std::string_view fragment_file, const std::string& defines);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() { glDeleteProgram(id_); }

    void use() const { glUseProgram(id_); }
    [[nodiscard]] GLint at(const char* uniform) const { return glGetUniformLocation(id_, uniform); }

private:
    GLuint id_ = 0;
};

}  // namespace clipjury::gl

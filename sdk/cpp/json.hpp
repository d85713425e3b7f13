// Just enough JSON to read a sidecar; a game would use its engine's parser.
#pragma once

#include <cstdint>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

struct Json {
    std::string name, text; // escapes are left as they are
    std::vector<Json> items; // of an array or an object

    Json() = default;

    explicit Json(const std::string &source) {
        std::istringstream in(source);
        read(in, 0);
    }

    // A missing member is empty.
    const Json &operator[](const std::string &member) const {
        static const Json none;
        for (const Json &item : items)
            if (item.name == member) return item;
        return none;
    }

    // Numbers of 64 bits arrive as strings.
    int64_t number() const { return std::stoll(text); }

private:
    static constexpr int max_depth = 32;

    static void require(bool ok) {
        if (!ok) throw std::runtime_error("the sidecar sent something that is not JSON");
    }

    static bool skip(std::istream &in, char c) { return (in >> std::ws).peek() == c && in.ignore(); }

    void read(std::istream &in, int depth) {
        require(depth < max_depth);
        char c, close = skip(in, '{') ? '}' : skip(in, '[') ? ']' : '\0';
        if (close) {
            if (skip(in, close)) return;
            do {
                Json key, item;
                if (close == '}') {
                    key.read(in, depth + 1);
                    require(skip(in, ':'));
                }
                item.name = key.text;
                item.read(in, depth + 1);
                items.push_back(std::move(item));
            } while (skip(in, ','));
            require(skip(in, close));
        } else if (skip(in, '"')) {
            while (require(bool(in.get(c))), c != '"') {
                text += c;
                if (c == '\\' && in.get(c)) text += c;
            }
        } else {
            while (in.peek() != EOF && std::string(",]} \r\n").find(char(in.peek())) == std::string::npos) text += char(in.get());
            require(!text.empty());
        }
    }
};

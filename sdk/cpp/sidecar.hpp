// Starts `pcgd join --stay`, reads its events, and calls it over HTTP. This is the only POSIX code.
#pragma once

#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "json.hpp"

extern char **environ;

class Sidecar {
public:
    pid_t pid = 0;

    // Nothing here ends the process: it exits by itself when the game does, even by a crash.
    explicit Sidecar(std::vector<std::string> command) {
        std::vector<char *> argv;
        for (std::string &word : command) argv.push_back(&word[0]);
        argv.push_back(nullptr);
        int out[2];
        check(pipe(out), "pipe");
        events = out[0];
        check(fcntl(events, F_SETFL, O_NONBLOCK), "fcntl");
        posix_spawn_file_actions_t files;
        posix_spawn_file_actions_init(&files);
        posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
        posix_spawn_file_actions_adddup2(&files, out[1], STDOUT_FILENO);
        posix_spawn_file_actions_addclose(&files, out[0]);
        posix_spawn_file_actions_addclose(&files, out[1]);
        int error = posix_spawnp(&pid, argv[0], &files, nullptr, argv.data(), environ);
        posix_spawn_file_actions_destroy(&files);
        close(out[1]);
        if (error) throw std::runtime_error("cannot start " + command[0] + ": " + std::strerror(error));
    }

    // Takes the next event, if there is one. It never waits.
    bool poll(Json &event) {
        size_t end;
        while ((end = pending.find('\n')) == std::string::npos) {
            char part[4096];
            ssize_t n = read(events, part, sizeof part);
            if (n < 0 && (errno == EAGAIN || errno == EINTR)) return false;
            if (n <= 0) throw std::runtime_error("the sidecar has exited; it said why above");
            pending.append(part, size_t(n));
        }
        event = Json(pending.substr(0, end));
        pending.erase(0, end + 1);
        if (event["event"].text == "listening") address = event["http"].text;
        return true;
    }

    // Returns the body of a successful answer. HTTP/1.0 has no chunks: the body ends with the connection.
    std::string call(const std::string &method, const std::string &path) {
        struct Socket {
            int fd;
            ~Socket() { close(fd); }
        } s{socket(AF_INET, SOCK_STREAM, 0)};
        check(s.fd, "socket");
        timeval timeout{timeout_seconds, 0};
        check(setsockopt(s.fd, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout), "setsockopt");
        sockaddr_in to{};
        to.sin_family = AF_INET;
        to.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        to.sin_port = htons(uint16_t(std::stoi(address.substr(address.rfind(':') + 1))));
        check(connect(s.fd, reinterpret_cast<sockaddr *>(&to), sizeof to), "connecting to the sidecar");

        std::string request = method + " " + path + " HTTP/1.0\r\nHost: " + address + "\r\n", answer;
        request += method == "POST" ? "Content-Type: application/json\r\nContent-Length: 2\r\n\r\n{}" : "\r\n";
        while (!request.empty()) request.erase(0, check(send(s.fd, request.data(), request.size(), MSG_NOSIGNAL), path));
        char part[1 << 16];
        while (size_t n = check(recv(s.fd, part, sizeof part, 0), path)) answer.append(part, n);
        size_t head = answer.find("\r\n\r\n");
        if (head == std::string::npos) throw std::runtime_error(path + ": the answer is cut short");
        if (answer.compare(8, 5, " 200 ") != 0) throw std::runtime_error(path + ": " + answer.substr(head + 4));
        return answer.erase(0, head + 4);
    }

private:
    static constexpr int timeout_seconds = 60;

    int events = -1;
    std::string pending, address;

    static size_t check(ssize_t result, const std::string &what) {
        if (result < 0) throw std::runtime_error(what + ": " + std::strerror(errno));
        return size_t(result);
    }
};

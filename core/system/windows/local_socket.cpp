#include "system/local_socket.hpp"

#include "system/windows/handle.hpp"

#include <array>
#include <utility>

namespace terrane {

struct LocalSocket::State {
    Handle pipe;
};

/// A named pipe serves one client, so a new one always waits for the next.
struct LocalListener::State {
    std::wstring name;
    Handle waiting;
};

namespace {

std::wstring pipeNameOf(std::string_view name)
{
    return LR"(\\.\pipe\)" + widened(std::string(name));
}

Handle newNamedPipe(const std::wstring& name, DWORD flags)
{
    constexpr DWORD bufferSize = 1 << 16;
    return requireHandle(CreateNamedPipeW(name.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | flags,
                                          PIPE_REJECT_REMOTE_CLIENTS, PIPE_UNLIMITED_INSTANCES, bufferSize, bufferSize,
                                          0, nullptr));
}

struct Outcome {
    DWORD error = ERROR_SUCCESS, bytes = 0;
};

/// Starts an operation on a pipe, and waits for it. It is aborted after the timeout or a stop request.
Outcome finish(HANDLE pipe, const auto& start, DWORD milliseconds, const std::stop_token& stop)
{
    const Handle done = newEvent();
    const Handle alarm = newEvent();
    const std::stop_callback wake(stop, [&] { SetEvent(alarm.get()); });
    OVERLAPPED operation{};
    operation.hEvent = done.get();
    if (start(&operation) == FALSE && GetLastError() != ERROR_IO_PENDING)
        return {GetLastError()};
    if (const std::array events{done.get(), alarm.get()};
        WaitForMultipleObjects(2, events.data(), FALSE, milliseconds) != WAIT_OBJECT_0) {
        CancelIoEx(pipe, &operation);
        WaitForSingleObject(done.get(), INFINITE);
    }
    Outcome outcome;
    if (GetOverlappedResult(pipe, &operation, &outcome.bytes, FALSE) == FALSE)
        outcome.error = GetLastError();
    return outcome;
}

/// Returns the user's identifier, or nothing if the process may not be asked.
std::string userOf(DWORD processId)
{
    const Handle process(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, processId));
    HANDLE token = nullptr;
    if (!process || OpenProcessToken(process.get(), TOKEN_QUERY, &token) == FALSE)
        return {};
    const Handle owned(token);
    std::pair<TOKEN_USER, std::array<BYTE, SECURITY_MAX_SID_SIZE>> user{};
    if (DWORD size = 0; GetTokenInformation(token, TokenUser, &user, sizeof(user), &size) == FALSE)
        return {};
    return {static_cast<const char*>(user.first.User.Sid), GetLengthSid(user.first.User.Sid)};
}

std::optional<LocalSocket> ifOfSameUser(Handle pipe, decltype(&GetNamedPipeClientProcessId) askForPeer)
{
    if (ULONG peer = 0; askForPeer(pipe.get(), &peer) == FALSE || userOf(peer) != userOf(GetCurrentProcessId()))
        return std::nullopt;
    return LocalSocket(std::make_shared<const LocalSocket::State>(std::move(pipe)));
}

} // namespace

std::optional<LocalSocket> LocalSocket::connect(std::string_view name)
{
    const std::wstring path = pipeNameOf(name);
    for (;;) {
        if (Handle pipe = handleOrNull(
                CreateFileW(path.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, OPEN_EXISTING,
                            FILE_FLAG_OVERLAPPED | SECURITY_SQOS_PRESENT | SECURITY_IDENTIFICATION, nullptr)))
            return ifOfSameUser(std::move(pipe), GetNamedPipeServerProcessId);
        if (GetLastError() != ERROR_PIPE_BUSY || WaitNamedPipeW(path.c_str(), 2000) == FALSE)
            return std::nullopt;
    }
}

void LocalSocket::send(std::string_view bytes) const
{
    HANDLE pipe = state_->pipe.get();
    finish(pipe,
           [&](OVERLAPPED* operation) {
               return WriteFile(pipe, bytes.data(), static_cast<DWORD>(bytes.size()), nullptr, operation);
           },
           INFINITE, {});
}

std::optional<std::string> LocalSocket::receive(std::chrono::milliseconds timeout, const std::stop_token& stop) const
{
    HANDLE pipe = state_->pipe.get();
    std::array<char, 4096> buffer{};
    const Outcome read = finish(
        pipe, [&](OVERLAPPED* operation) { return ReadFile(pipe, buffer.data(), buffer.size(), nullptr, operation); },
        static_cast<DWORD>(timeout.count()), stop);
    if (read.error != ERROR_SUCCESS && read.error != ERROR_OPERATION_ABORTED)
        return std::nullopt;
    return std::string(buffer.data(), read.bytes);
}

LocalListener::LocalListener(std::string_view name)
    : state_(std::make_shared<State>(pipeNameOf(name), newNamedPipe(pipeNameOf(name), FILE_FLAG_FIRST_PIPE_INSTANCE)))
{
}

std::optional<LocalSocket> LocalListener::accept(const std::stop_token& stop)
{
    while (!stop.stop_requested()) {
        HANDLE pipe = state_->waiting.get();
        const DWORD error =
            finish(
                pipe, [&](OVERLAPPED* operation) { return ConnectNamedPipe(pipe, operation); }, INFINITE, stop)
                .error;
        // The last two mean that the client came before this call, and that it has also gone.
        if (error != ERROR_SUCCESS && error != ERROR_PIPE_CONNECTED && error != ERROR_NO_DATA)
            break;
        if (auto socket = ifOfSameUser(std::exchange(state_->waiting, newNamedPipe(state_->name, 0)),
                                       GetNamedPipeClientProcessId))
            return socket;
    }
    return std::nullopt;
}

} // namespace terrane

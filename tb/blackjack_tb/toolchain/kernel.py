"""What Linux lets any process give up: files through Landlock, and system calls through seccomp.

Each restriction binds the calling thread and whatever it starts, for good.
"""

import errno
import fcntl
import os
import termios
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import landlockpy
import seccompy
from landlockpy import AccessFS
from seccompy import Action, ArgCmp, CmpOp, Filter

_READ = AccessFS.READ_FILE | AccessFS.EXECUTE
_WRITE = AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE
# Plain files and folders only, so that we never meet a link, a pipe or a device there.
_SCRATCH = (
    _READ
    | _WRITE
    | AccessFS.READ_DIR
    | AccessFS.MAKE_REG
    | AccessFS.MAKE_DIR
    | AccessFS.REMOVE_FILE
    | AccessFS.REMOVE_DIR
)

# Landlock leaves much open, and more on older kernels, so a call is refused unless it is here.
# Not here: sockets, signals, tracing, io_uring, and changes to a file's owner, mode or times.
_OPEN_TO_ALL = """
    read write readv writev pread64 pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2
    creat ftruncate fsync fdatasync fadvise64 getdents getdents64 getcwd chdir fchdir umask
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2
    readlink readlinkat mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    brk mmap munmap mremap mprotect madvise membarrier memfd_create
    clone fork vfork execve wait4 waitid exit exit_group
    arch_prctl set_tid_address set_robust_list rseq futex sched_yield sched_getaffinity
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend sigaltstack restart_syscall pause
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times alarm setitimer
    getpid getppid gettid getpgrp getuid geteuid getgid getegid getgroups getresuid getresgid
    getrlimit getrusage getrandom getcpu uname sysinfo seccomp landlock_create_ruleset
"""
_FCNTLS = (
    fcntl.F_DUPFD,
    fcntl.F_DUPFD_CLOEXEC,
    fcntl.F_GETFD,
    fcntl.F_SETFD,
    fcntl.F_GETFL,
    fcntl.F_SETFL,
)
_IOCTLS = (termios.TCGETS, termios.TIOCGWINSZ, termios.FIOCLEX, termios.FIONCLEX)
_CLONE_THREAD = 0x10000
_PR_SET_NO_NEW_PRIVS = 38


def can_confine() -> bool:
    try:
        seccompy.syscall_nr("read")  # it knows only x86-64 and Arm64
        return landlockpy.supported() and seccompy.supported()
    except OSError:  # as in a container that forbids the question
        return False


def restrict_files(scratch: Path, readable: Iterable[Path], listable: Iterable[Path]) -> None:
    with landlockpy.Ruleset() as rules:
        rules.allow_path(scratch, _SCRATCH)
        rules.allow_path(os.devnull, _WRITE)
        for path in readable:
            rules.allow_path(path, _READ | AccessFS.READ_DIR if path.is_dir() else _READ)
        for path in listable:
            rules.allow_path(path, AccessFS.READ_DIR)
        rules.restrict()


def restrict_calls(group: int, *, may_chmod: bool) -> None:
    """A process may then join this process group, and can't leave it."""
    calls = Filter(default=Action.ERRNO | errno.ENOSYS)
    for call in _known(_OPEN_TO_ALL + (" chmod fchmod fchmodat" if may_chmod else "")):
        calls.allow(call)
    calls.allow("setpgid", args={1: group})
    calls.allow("prlimit64", args={0: 0})  # its own limits
    calls.allow("prctl", args={0: _PR_SET_NO_NEW_PRIVS})  # for `restrict_python`
    for command in _FCNTLS:
        calls.allow("fcntl", args={1: command})
    for request in _IOCTLS:
        calls.allow("ioctl", args={1: request})

    # Before Linux 6.2, Landlock lets a file be emptied by opening it with no right to write.
    for call in _known("open openat"):
        flags = 1 if call == "open" else 2
        calls.allow(call, args=[ArgCmp(flags, CmpOp.MASKED_EQ, 0, mask=os.O_TRUNC)])
        for mode in (os.O_WRONLY, os.O_RDWR):
            calls.allow(call, args=[ArgCmp(flags, CmpOp.MASKED_EQ, mode, mask=os.O_ACCMODE)])
    calls.load()


def restrict_python() -> None:
    """What a tool needs and a player's Python doesn't, as it would get round the limits."""
    calls = Filter(default=Action.ALLOW)
    for call in _known("fork vfork mkdir mkdirat memfd_create"):
        calls.errno(call, errno.EPERM)
    calls.errno("clone", errno.EPERM, args=[ArgCmp(0, CmpOp.MASKED_EQ, 0, mask=_CLONE_THREAD)])
    calls.errno("prlimit64", errno.EPERM, args=[ArgCmp(2, CmpOp.NE, 0)])
    calls.load()


def _known(names: str) -> list[str]:
    """Arm has only the newer form of many calls."""
    known = []
    for name in names.split():
        with suppress(ValueError):
            seccompy.syscall_nr(name)
            known.append(name)
    return known

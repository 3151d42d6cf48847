//! An input that shrinks while it is mapped raises `SIGBUS`. That ends the run as trouble, with a message.

pub fn report_shrinking_inputs() {
    extern "C" fn end(_: libc::c_int) {
        const MESSAGE: &[u8] = b"dwarfdiff: an input shrank, or could no longer be read, during the run\n";
        // SAFETY: both calls may be made in a signal handler.
        unsafe {
            libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
            libc::_exit(2);
        }
    }
    // SAFETY: the handler touches no state of the program.
    unsafe { libc::signal(libc::SIGBUS, end as extern "C" fn(libc::c_int) as libc::sighandler_t) };
}

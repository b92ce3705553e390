//! For tests: a window on a private X server.

use std::ffi::CString;
use std::io::{BufRead, BufReader};
use std::num::NonZeroU32;
use std::process::{Child, Command, Stdio};
use std::ptr::NonNull;

use raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle, XcbDisplayHandle,
    XcbWindowHandle,
};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, WindowClass};
use x11rb::xcb_ffi::XCBConnection;

pub struct Window {
    connection: XCBConnection,
    id: NonZeroU32,
    _server: Server,
}

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Window {
    pub fn open(size: [u32; 2]) -> Self {
        let server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "640x480x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Server(server.expect("the window tests need Xvfb: apt install xvfb"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.trim().is_empty(), "Xvfb did not start");
        let display = CString::new(format!(":{}", number.trim())).unwrap();

        let (connection, screen) = XCBConnection::connect(Some(&display)).unwrap();
        let (id, root) = (connection.generate_id().unwrap(), connection.setup().roots[screen].root);
        let ([w, h], class) = (size.map(|side| side as u16), WindowClass::INPUT_OUTPUT);
        connection
            .create_window(0, id, root, 0, 0, w, h, 0, class, 0, &Default::default())
            .unwrap();
        connection.map_window(id).unwrap().check().unwrap();
        Self { connection, id: NonZeroU32::new(id).unwrap(), _server: server }
    }
}

impl HasDisplayHandle for Window {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        let raw = XcbDisplayHandle::new(NonNull::new(self.connection.get_raw_xcb_connection()), 0);
        // SAFETY: the connection stays open for as long as `self` is borrowed.
        Ok(unsafe { DisplayHandle::borrow_raw(raw.into()) })
    }
}

impl HasWindowHandle for Window {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: the window lasts as long as the connection.
        Ok(unsafe { WindowHandle::borrow_raw(XcbWindowHandle::new(self.id).into()) })
    }
}

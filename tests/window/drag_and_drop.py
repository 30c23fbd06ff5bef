"""Drops files on the window under a point, as a file manager does (the XDND protocol)."""

from Xlib import X, display
from Xlib.protocol import event


def drop(screen, files, x, y):
    screen.move(x, y)
    server = display.Display(screen.env["DISPLAY"])
    atom = server.intern_atom
    root = server.screen().root
    target = root.translate_coords(root, x, y).child
    source = root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
    source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)

    def tell(kind, *words):
        data = (32, [source.id, *words] + [0] * (4 - len(words)))
        target.send_event(event.ClientMessage(window=target, client_type=atom(kind), data=data))

    tell("XdndEnter", 5 << 24, atom("text/uri-list"))
    tell("XdndPosition", 0, x << 16 | y, 0, atom("XdndActionCopy"))
    tell("XdndDrop")
    while True:
        heard = server.next_event()
        if heard.type == X.SelectionRequest:
            uris = "".join(file.as_uri() + "\r\n" for file in files).encode()
            heard.requestor.change_property(heard.property, heard.target, 8, uris)
            names = ("time", "requestor", "selection", "target", "property")
            reply = event.SelectionNotify(**{name: getattr(heard, name) for name in names})
            heard.requestor.send_event(reply)
        elif heard.type == X.ClientMessage and heard.client_type == atom("XdndFinished"):
            return server.close()

//! What both hosts share: one execution, the gate to user code, and the web's common interfaces.

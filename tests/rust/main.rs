//! Tests of the libraries together. One binary, since linking is most of a test's cost.

mod cases;
mod corpus;
mod damage;
mod golden;
mod lzma;
mod replay;
mod session;
mod support;
mod trace;
mod zlib;

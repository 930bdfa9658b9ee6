//! Tests of the libraries together. One binary, since linking is most of a test's cost.

mod amiga;
mod bytekiller;
mod cases;
mod corpus;
mod damage;
mod golden;
mod lzma;
mod manual;
mod quirks;
mod replay;
mod session;
mod specimens;
mod support;
mod trace;
mod zlib;

//! Tests of the libraries together. One binary, since linking is most of a test's cost.

mod amiga;
mod assets;
mod bytekiller;
mod cases;
mod contents;
mod conversion;
mod corpus;
mod damage;
mod embedded;
mod findings;
mod golden;
mod links;
mod lzma;
mod manual;
mod movie_faults;
mod movie_limits;
mod packets;
mod quirks;
mod registry;
mod replay;
mod search;
mod session;
mod specimens;
mod steps;
mod support;
mod zlib;

cmake_minimum_required(VERSION 3.25)
project(gmr VERSION 0.3.0 LANGUAGES C CXX)
include(cmake/Dependencies.cmake)

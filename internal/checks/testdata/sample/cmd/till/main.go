package main

func Unlisted() {}

func main() {}

// Package apipin has only tests. They keep the public Go API as it was released: by a listing of
// every exported name, and by a module outside this one that uses each package.
package apipin

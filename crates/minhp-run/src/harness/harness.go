// Stands beside the solution, whose added main calls minhpServe. Every name here has a prefix,
// imports too, as they share one package.

package main

import (
	minhpBufio "bufio"
	minhpFmt "fmt"
	minhpOS "os"
	minhpReflect "reflect"
	minhpRuntime "runtime"
	minhpDebug "runtime/debug"
	minhpStrconv "strconv"
	minhpStrings "strings"
)

// minhpReplies is a copy of standard error, which the solution may not close.
var minhpReplies = func() *minhpOS.File {
	if copy, err := minhpOS.OpenFile("/dev/stderr", minhpOS.O_WRONLY, 0); err == nil {
		return copy
	}
	return minhpOS.Stderr
}()

// minhpServe calls a function from entry on each board, with the arguments that are named.
func minhpServe(entry func() interface{}, arguments string) {
	defer minhpReportPanic()
	minhpDebug.SetMaxStack(256 << 20)
	words := minhpBufio.NewScanner(minhpOS.Stdin)
	words.Split(minhpBufio.ScanWords)
	next := func() int {
		if !words.Scan() {
			minhpOS.Exit(0)
		}
		number, _ := minhpStrconv.Atoi(words.Text())
		return number
	}
	minhpReply("ready")
	for {
		rows, cols := next(), next()
		function := minhpReflect.ValueOf(entry())
		var values []minhpReflect.Value
		for at, argument := range minhpStrings.Fields(arguments) {
			kind := function.Type().In(at)
			switch argument {
			case "rows":
				values = append(values, minhpReflect.ValueOf(rows).Convert(kind))
			case "cols":
				values = append(values, minhpReflect.ValueOf(cols).Convert(kind))
			default:
				values = append(values, minhpBoard(kind, rows, cols, next))
			}
		}
		minhpReply(append(function.Call(values), minhpReflect.ValueOf("nothing"))[0])
	}
}

func minhpBoard(kind minhpReflect.Type, rows, cols int, next func() int) minhpReflect.Value {
	board := minhpReflect.MakeSlice(kind, rows, rows)
	for row := 0; row < rows; row++ {
		cells := minhpReflect.MakeSlice(kind.Elem(), cols, cols)
		for col := 0; col < cols; col++ {
			cells.Index(col).Set(minhpReflect.ValueOf(next()).Convert(kind.Elem().Elem()))
		}
		board.Index(row).Set(cells)
	}
	return board
}

func minhpReply(answer interface{}) {
	minhpFmt.Fprintf(minhpReplies, "MINHP_ANSWER %v\n", answer)
}

// minhpReportPanic prints the cause, and only the solution's own innermost frames. If there are
// none, the fault is this file's.
func minhpReportPanic() {
	cause, frames := recover(), ""
	for depth := 0; depth < 12; depth++ {
		counter, file, line, _ := minhpRuntime.Caller(depth)
		name := minhpRuntime.FuncForPC(counter).Name()
		if minhpStrings.HasPrefix(name, "main.") && name != "main.main" && !minhpStrings.HasSuffix(file, "minhp_harness.go") {
			frames += minhpFmt.Sprintf("    at %s:%d\n", file, line)
		}
	}
	if frames == "" {
		minhpFmt.Fprintf(minhpReplies, "MINHP_EXCUSE the solution cannot be called as a judge calls it (%v)\n", cause)
	} else {
		minhpFmt.Fprintf(minhpReplies, "panic: %v\n%s", cause, frames)
	}
	minhpOS.Exit(2)
}

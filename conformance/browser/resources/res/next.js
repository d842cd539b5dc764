console.log("deferred script");

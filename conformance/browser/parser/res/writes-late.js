document.write("<p>late</p>");
console.log("paragraphs:", document.querySelectorAll("p").length);

document.body.classList.add("hail");

### The calendar, weather, darkness, sleep, shortcuts, sacrifice and crafting, in Spanish. It is model-translated, and no native speaker has reviewed it.

## El calendario

words-command-time = hora, fecha
usage-time = hora
help-time = Dice la hora y la fecha del juego.
time-now =
    Son las { $clock }, { $part ->
        [dawn] al amanecer
        [dusk] al atardecer
        [night] de noche
       *[day] de día
    }, del día { $day } de { $month } ({ $season }) del año { $year }.
time-turns =
    { $now ->
        [dawn] El cielo clarea por el este.
        [day] Ha salido el sol.
        [dusk] La luz empieza a irse.
       *[night] Ha caído la noche.
    }
month-name =
    { $month ->
        [1] Escarcha
        [2] Nieves
        [3] Deshielo
        [4] Siembra
        [5] Flores
        [6] Solana
        [7] Heno
        [8] Siega
        [9] Vendimia
        [10] Hojarasca
        [11] Brumas
        [12] Heladas
       *[other] mes { $month }
    }
season-name =
    { $season ->
        [spring] primavera
        [summer] verano
        [autumn] otoño
        [winter] invierno
       *[other] { $season }
    }

## El tiempo

words-command-weather = clima, tiempo
usage-weather = clima, tiempo
help-weather = Dice qué tiempo hace, si estás al aire libre.
weather-indoors = Desde aquí no se ve el cielo.
weather-now =
    { $now ->
        [clear] El cielo está despejado.
        [cloudy] El cielo está cubierto.
        [fog] La niebla lo cubre todo.
        [rain] Está lloviendo.
        [storm] Hay tormenta.
        [snow] Está nevando.
       *[other] El tiempo: { $now }.
    }
weather-turns =
    { $now ->
        [clear] El cielo se despeja.
        [cloudy] { $before ->
                [rain] Deja de llover, pero siguen las nubes.
                [snow] Deja de nevar, pero siguen las nubes.
                [storm] Pasa la tormenta, pero siguen las nubes.
                [fog] Se levanta la niebla.
               *[other] Se juntan las nubes.
            }
        [fog] Va entrando la niebla.
        [rain] Se pone a llover.
        [storm] Truena, y estalla una tormenta.
        [snow] Empieza a nevar.
       *[other] El tiempo cambia: { $now }.
    }

## Oscuridad y luz

darkness-dark = Está demasiado oscuro para ver sin una luz. Aún puedes salir a tientas.
darkness-refusal = No puedes hacer eso sin ver.
darkness-blind = No ves nada. Aún puedes salir a tientas.

words-command-light = encender
usage-light = encender COSA
help-light = Enciende una lámpara o una antorcha, que alumbra a todos los presentes. Algunas se consumen.
light-menu = Encender
light-done = Enciendes { $thing }.
light-seen = { $player } enciende { $thing }.
light-cannot = No puedes encender { $thing }.
light-already = { $subject } ya da luz.
light-spent = { $subject } ya no da más de sí.
light-gutters = { $thing } se está consumiendo.
light-burned-out = { $thing } se apaga.

words-command-snuff = apagar
usage-snuff = apagar COSA
help-snuff = Apaga una luz, y guarda lo que queda de ella.
snuff-menu = Apagar
snuff-done = Apagas { $thing }.
snuff-seen = { $player } apaga { $thing }.
snuff-cannot = No puedes apagar { $thing }.
snuff-already = { $subject } no está ardiendo.

## El sueño

words-command-sleep = dormir
usage-sleep = dormir
help-sleep = Sanas el doble de rápido que al descansar, pero no ves nada y apenas puedes actuar hasta despertar. Un golpe te despierta.
sleep-menu = Dormir
sleep-done = Te tumbas y cierras los ojos. Escribe { LINK("despertar", "wake") } para levantarte.
sleep-seen = { $player } se tumba y se duerme.
sleep-veil = Estás durmiendo.
sleep-looked = { $subject } está durmiendo.
sleep-already = Ya estás durmiendo.
sleep-in-fight = No puedes dormir en plena pelea.
sleep-refusal = No puedes hacer eso mientras duermes. Escribe antes { LINK("despertar", "wake") }.
sleep-spellbound = Un sueño encantado te retiene.
sleep-rested = Ya has dormido bastante, y podrías { LINK("despertar", "wake") }.

words-command-wake = despertar, despertarse
usage-wake = despertar [ALGUIEN]
help-wake = Te despierta, o despierta a alguien que esté aquí.
words-wake-up = ya
wake-menu = Despertar
wake-done = Despiertas y te levantas.
wake-seen = { $player } despierta y se levanta.
wake-needless = No estás durmiendo.
wake-other = Despiertas a { $sleeper }.
wake-other-felt = { $player } te sacude.
wake-other-needless = { $subject } no está durmiendo.
wake-other-spellbound = { $subject } no despierta.

words-command-stand = levantarse
usage-stand = levantarse
help-stand = Te levanta del sueño o del descanso.
stand-done = Estás de pie.

## Atajos

words-command-again = repetir
usage-again = !
help-again = Repite tu última orden.
again-nothing = No hay ninguna orden que repetir.

words-command-run = correr
usage-run = correr RUTA
help-run = Recorre una ruta como 3n2e, y se detiene ante una puerta cerrada, una pelea o la oscuridad. ne es noreste, y n e son dos pasos. Escribe solo correr para parar.
words-run-stop = parar, alto
run-what = ¿Correr adónde? Da una ruta, como: correr 3n2e
run-unknown = «{ $word }» no es una dirección. Da una ruta, como: correr 3n2e
run-too-far = Puedes correr como mucho { $count } pasos de una vez.
run-in-fight = Estás en una pelea. Prueba a huir.
run-stopped = Dejas de correr.

## Sacrificios

words-command-sacrifice = sacrificar
usage-sacrifice = sacrificar COSA
help-sacrifice = Ofrenda un cadáver vacío, o algo que haya en el suelo, por un poco de oro. Desaparece para siempre.
sacrifice-menu = Sacrificar
sacrifice-not-found = No ves nada así en el suelo. Para sacrificar algo que llevas, suéltalo antes.
sacrifice-done = Ofrendas { $thing }, y desaparece.
sacrifice-seen = { $player } ofrenda { $thing }.
sacrifice-cannot = No puedes sacrificar { $thing }.
sacrifice-not-empty = Vacía antes { $thing }.

## Artesanía

words-command-craft = fabricar
usage-craft = fabricar [NÚMERO] COSA
help-craft = Hace algo con lo que llevas, según una de las recetas. Si te interrumpen, no se gasta nada.
craft-unknown = No conoces ninguna receta para eso. Escribe { LINK("recetas", "recipes") } para verlas.
craft-already = Ya estás haciendo algo.
craft-in-fight = No puedes trabajar en plena pelea.
craft-lacking = Para hacer { $thing } aún necesitas: { $needs }.
craft-started = Te pones a hacer { $thing }.
craft-seen = { $player } se pone a hacer { $thing }.
craft-stopped = Dejas el trabajo a un lado.
craft-spoiled = Ya no tienes todo lo necesario.
craft-counted = { $thing } ({ $count })
craft-gold = { $amount } de oro
craft-tool = { $thing } como herramienta
craft-place = un sitio donde trabajar ({ $place })
craft-rank = rango { $rank } en { $skill }

words-command-recipes = recetas
usage-recipes = recetas
help-recipes = Muestra lo que puedes fabricar, y lo que hace falta para cada cosa.
recipes-heading = Sabes fabricar:
recipes-none = No conoces ninguna receta.
recipes-line = { $thing }, con: { $needs }
recipes-line-ready = { $thing }, con: { $needs } #g(a punto)#k
